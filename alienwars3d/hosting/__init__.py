"""The lobby, which runs matches and replays for its clients, and how a window reaches one."""
