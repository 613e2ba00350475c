# The hall on PostgreSQL and Redis. docs/operations.md explains the variables.

x-hall: &hall
  build: .
  image: dicehall
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://dicehall:${POSTGRES_PASSWORD:?set it to letters and digits}@postgres/dicehall
    REDIS_URL: redis://redis:6379/0
    DICEHALL_PRODUCTION: "on"
    DICEHALL_SECRET_KEY: ${DICEHALL_SECRET_KEY:?set it to 50 or more random characters}
    DICEHALL_ALLOWED_HOSTS: ${DICEHALL_ALLOWED_HOSTS:-localhost 127.0.0.1}
    EMAIL_URL: ${EMAIL_URL:-}
    DICEHALL_PROXIES: ${DICEHALL_PROXIES:-0}
    DICEHALL_HTTPS: ${DICEHALL_HTTPS:-off}
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_healthy }

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: dicehall
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it to letters and digits}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "dicehall"]
      interval: 2s
      retries: 30

  # Nothing in Redis needs to outlive it, so it has no volume.
  redis:
    image: redis:7
    restart: unless-stopped
    command: ["redis-server", "--save", ""]
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 2s
      retries: 30

  migrate:
    <<: *hall
    restart: "no"
    command: ["dicehall", "migrate", "--noinput"]
    depends_on:
      postgres: { condition: service_healthy }

  web:
    <<: *hall
    command: ["dicehall", "serve", "--web-only", "--host", "0.0.0.0"]
    ports: ["127.0.0.1:${PORT:-8000}:8000"]

  worker:
    <<: *hall
    command: ["celery", "-A", "config", "worker", "--pool", "threads", "--concurrency", "4"]

  beat:
    <<: *hall
    command: ["celery", "-A", "config", "beat"]

volumes:
  postgres:
