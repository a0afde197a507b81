"""Mocks that ship with the product. The real drivers run on them unchanged."""
