site_name: playaid
