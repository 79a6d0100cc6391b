EXAMPLES = {"leave_enemies": [lambda t: (t.gm, {})]}
