"""From a solution and a viewport to shapes and words, without Qt."""
