"""The studio's imports: files are uploaded to a tray, prepared in the background, named, and published."""
