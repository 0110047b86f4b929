"""Read a user's files as tables whose cells know where they came from."""
