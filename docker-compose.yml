# Put POSTGRES_PASSWORD in a .env file beside this one, then run `docker compose up`.
# docs/operating.md explains the rest.

x-movestep: &movestep
  build: .
  restart: unless-stopped
  init: true
  environment:
    DATABASE_URL: postgresql://movestep@postgres/movestep
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    REDIS_URL: redis://redis:6379/0
    MOVESTEP_URL: ${MOVESTEP_URL:-}
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }

services:
  web:
    <<: *movestep
    ports: ["${MOVESTEP_LISTEN:-127.0.0.1:8000}:8000"]
    volumes: [web:/data]
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request; urllib.request.urlopen("http://127.0.0.1:8000/healthz")
      interval: 10s
      start_period: 30s

  worker:
    <<: *movestep
    command: [movestep, worker]
    volumes: [worker:/data]

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: movestep
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, movestep]
      interval: 5s

  # Jobs are rows in PostgreSQL, so Redis needs no disk.
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  web:
  worker:
  postgres:
