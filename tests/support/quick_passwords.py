"""`movestep` without the time that hashing a password takes on purpose."""

from django.contrib.auth.hashers import PBKDF2PasswordHasher

from annotation_app.cli import main

PBKDF2PasswordHasher.iterations = 1
main()
