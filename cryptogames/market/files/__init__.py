"""The reader of price files, as sites export them and spreadsheets save them."""
