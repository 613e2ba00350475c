"""Reports and appeals: their evidence, sending one, and staff's queue of them."""
