"""Reading and writing files of rows. Each format's library is imported when that format is used."""
