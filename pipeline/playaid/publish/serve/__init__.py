"""Preview the site on this machine, and keep it in step with the tables as they are saved."""
