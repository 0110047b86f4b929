"""What a page's scripts need, worked out ahead by the library so that they only look it up."""
