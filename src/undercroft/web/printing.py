"""Sheets to print."""

from starlette.routing import Route

ROUTES: list[Route] = []
