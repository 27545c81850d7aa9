"""Maps to take away: pictures, printed pages, and files for virtual tabletops. Start at `orders`."""
