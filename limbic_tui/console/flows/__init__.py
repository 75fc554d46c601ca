"""What the actions do. A flow takes the shell, and the selected record if its action needs one."""
