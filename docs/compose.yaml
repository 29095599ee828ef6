# From the project's folder: docker compose -f docs/compose.yaml up --build --detach
name: faarkle
services:
  bot:
    build: ..
    env_file: ../.env
    restart: unless-stopped
    volumes:
      - data:/data
volumes:
  data:
