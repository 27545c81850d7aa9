"""Weighs choices by playing each one out many times, on copies with fresh dice."""
