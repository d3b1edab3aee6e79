"""Pictures that repeat over walls, roofs and floors."""
