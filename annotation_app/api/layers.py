"""A project's layers."""

from django.urls import URLPattern

routes: list[URLPattern] = []
