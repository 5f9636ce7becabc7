"""Files become readings. A loader knows one format and computes no metric."""
