"""The park's sounds, all synthesised here. Each gives blocks of mono samples."""
