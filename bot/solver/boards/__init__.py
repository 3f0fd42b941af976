"""Games in which each guess goes to several boards."""
