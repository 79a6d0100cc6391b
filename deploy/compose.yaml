# Veillée behind Caddy. In this folder:
#   echo VEILLEE_PUBLIC_URL=https://table.example.org > .env
#   docker compose up -d --build
#   docker compose logs veillee      (shows the GM's link)
name: veillee

services:
  veillee:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
      # Each driver is installed if .env names its server.
      args:
        POSTGRESQL: ${DATABASE_URL:+yes}
        REDIS: ${REDIS_URL:+yes}
    restart: unless-stopped
    init: true
    env_file:
      - path: .env
        required: false
    environment:
      VEILLEE_PUBLIC_URL: ${VEILLEE_PUBLIC_URL:?write it in deploy/.env, such as https://table.example.org}
      # Docker's own networks. No port is published, so only Caddy connects from them.
      VEILLEE_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    volumes:
      - data:/data
    logging: &rotated
      driver: local

  caddy:
    image: caddy:2
    restart: unless-stopped
    depends_on:
      - veillee
    environment:
      VEILLEE_PUBLIC_URL: ${VEILLEE_PUBLIC_URL:-}
      VEILLEE_UPSTREAM: veillee:8000
    ports:
      - "80:80"
      - "443:443"
      - "443:443/udp"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    logging: *rotated

volumes:
  data:
  certificates:
