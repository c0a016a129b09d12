# The production size. Set PATIENCE_HOST and POSTGRES_PASSWORD in .env; see docs/running.md.
name: patience-club

x-patience: &patience
  build: .
  restart: unless-stopped
  volumes: ["data:/data"]
  environment: # Every setting is listed, or .env could not reach it. The image fixes the folders.
    DATABASE_URL: ${DATABASE_URL:-postgres://patience:${POSTGRES_PASSWORD:?set it in .env}@postgres/patience}
    REDIS_URL: ${REDIS_URL:-redis://redis/0}
    PATIENCE_URL: ${PATIENCE_URL:-https://${PATIENCE_HOST:?set it in .env}}
    PATIENCE_PROXY_COUNT: ${PATIENCE_PROXY_COUNT:-1}
    PATIENCE_SECRET_KEY: ${PATIENCE_SECRET_KEY:-}
    PATIENCE_NAME: ${PATIENCE_NAME:-}
    PATIENCE_DEBUG: ${PATIENCE_DEBUG:-}
    PATIENCE_LANGUAGE: ${PATIENCE_LANGUAGE:-}
    PATIENCE_LOG_LEVEL: ${PATIENCE_LOG_LEVEL:-}
    PATIENCE_POOL_SIZE: ${PATIENCE_POOL_SIZE:-50}
    PATIENCE_LOG_FORMAT: ${PATIENCE_LOG_FORMAT:-json}
    PATIENCE_METRICS_TOKEN: ${PATIENCE_METRICS_TOKEN:-}
    PATIENCE_MAIL_FROM: ${PATIENCE_MAIL_FROM:-}
    PATIENCE_PUSH_SERVICES: ${PATIENCE_PUSH_SERVICES:-}
    PATIENCE_WEBHOOK_SERVICES: ${PATIENCE_WEBHOOK_SERVICES:-}
    PATIENCE_SIGNUP: ${PATIENCE_SIGNUP:-}
    PATIENCE_LINKS_ADMIT: ${PATIENCE_LINKS_ADMIT:-}
    PATIENCE_MEMBERS_ONLY: ${PATIENCE_MEMBERS_ONLY:-}
    PATIENCE_OIDC_URL: ${PATIENCE_OIDC_URL:-}
    PATIENCE_OIDC_CLIENT_ID: ${PATIENCE_OIDC_CLIENT_ID:-}
    PATIENCE_OIDC_SECRET: ${PATIENCE_OIDC_SECRET:-}
    PATIENCE_OIDC_NAME: ${PATIENCE_OIDC_NAME:-}
    PATIENCE_PASSWORDS: ${PATIENCE_PASSWORDS:-}
    EMAIL_URL: ${EMAIL_URL:-}
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_healthy }

services:
  migrate:
    <<: *patience
    command: [manage, migrate, --no-input]
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }

  web:
    <<: *patience
    command: [serve, --web-only, --host, 0.0.0.0, --port, "8000"]
    deploy: { replicas: 2 }
    ulimits: { nofile: 65536 }
    healthcheck:
      test: [CMD, python, -c, "from urllib.request import urlopen; urlopen('http://localhost:8000/healthz')"]
      interval: 10s
      start_period: 3m

  hints:
    <<: *patience
    command: [worker, hints, --threads, "2", --pulse, /tmp/pulse]
    healthcheck: &pulse
      test: [CMD-SHELL, "find /tmp/pulse -mmin -1 | grep -q ."]
      interval: 10s
      start_period: 3m

  worker:
    <<: *patience
    command: [worker, background, solving, reviews, --pulse, /tmp/pulse]
    healthcheck:
      <<: *pulse
      test: [CMD-SHELL, "find /tmp/pulse -mmin -10 | grep -q ."] # A rare deal takes minutes to find.

  beat:
    <<: *patience
    command: [beat, --pulse, /tmp/pulse]
    healthcheck: *pulse

  postgres:
    image: postgres:17
    command: [postgres, -c, max_connections=300] # Each of our processes opens up to 40.
    restart: unless-stopped
    environment:
      POSTGRES_USER: patience
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, localhost, --username, patience]
      interval: 5s

  redis:
    image: redis:8
    restart: unless-stopped
    command: [redis-server, --save, ""] # Everything in it is rebuilt from PostgreSQL.
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      PATIENCE_HOST: ${PATIENCE_HOST}
      PATIENCE_TRUSTED_PROXIES: ${PATIENCE_TRUSTED_PROXIES:-}
    volumes: ["./deploy/Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    depends_on:
      web: { condition: service_healthy }

volumes:
  data:
  postgres:
  certificates:
