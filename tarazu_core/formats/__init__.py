"""Files in and out, as plain functions: no Django and no database."""
