"""A question's earlier studies, and the prior that they give for a new one."""
