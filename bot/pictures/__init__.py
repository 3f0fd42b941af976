"""Values to PNG. Everything here is pure; import it late, since Pillow is slow to load."""
