"""What the actions do. A flow takes the console, and the selected record if its action needs one."""
