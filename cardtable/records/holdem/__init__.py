"""Hold'em in other people's formats: PHH, and RoboPoker's XML."""
