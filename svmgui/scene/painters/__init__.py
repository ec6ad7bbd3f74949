"""One painter for each task: all that differs between the tasks in pictures and in words."""
