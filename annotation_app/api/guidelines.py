"""A project's guidelines."""

from django.urls import URLPattern

routes: list[URLPattern] = []
