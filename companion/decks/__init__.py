"""Reading and checking deck lists."""
