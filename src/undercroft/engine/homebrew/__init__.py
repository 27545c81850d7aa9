"""From a user's file to a pack that is known to be sound, or to errors that say where and what to mend."""
