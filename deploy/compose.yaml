# From the root of the checkout: docker compose -f deploy/compose.yaml up -d --build
name: fatekeeper

services:
  bot:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: ../.env
    environment:
      DATABASE_PATH: /data/fatekeeper.db
    volumes:
      - data:/data
    init: true
    # However often it is restarted, the bot stops short of Discord's daily limit on logins.
    restart: unless-stopped
    stop_grace_period: 30s

volumes:
  data:
