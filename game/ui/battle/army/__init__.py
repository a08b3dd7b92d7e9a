"""The page on which an army is bought."""
