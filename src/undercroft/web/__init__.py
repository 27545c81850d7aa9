"""The browser table: pages rendered on the server, a JSON API, and live updates."""
