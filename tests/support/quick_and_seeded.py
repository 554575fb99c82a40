"""`movestep` without the time that hashing a password takes on purpose, and with the same project
seeds on every run, so that a test of a model's figures cannot fail by chance."""

import random
import secrets

from django.contrib.auth.hashers import PBKDF2PasswordHasher

from annotation_app.cli import main

seeds, unpredictable = random.Random(0), secrets.randbits
secrets.randbits = lambda bits: seeds.getrandbits(bits) if bits == 31 else unpredictable(bits)
PBKDF2PasswordHasher.iterations = 1
main()
