"""The table's side of the link to its pads. docs/pad-protocol.md describes the lines."""
