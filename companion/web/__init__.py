"""The virtual table, the phones' pages and the HTTP API."""
