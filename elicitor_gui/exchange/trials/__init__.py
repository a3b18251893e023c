"""Reading a trial's rows of time, event and arm, and picturing its curve without Qt."""
