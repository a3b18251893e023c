"""What the report says, section by section, whatever its format."""
