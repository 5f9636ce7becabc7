"""Any table: find its header, give each column a role, set aside what is no case, and read the rest."""
