# Two nodes behind nginx, on a durable Redis: docker compose -f deploy/compose.yaml up --build -d
name: fusefuda

x-confined: &confined
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  ulimits:
    nofile: 65536

x-node: &node
  <<: *confined
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  init: true
  stop_grace_period: 30s
  environment:
    FUSEFUDA_STORE: redis://redis:6379/0
    FUSEFUDA_TRUSTED_PROXIES: 172.29.77.10
  depends_on:
    redis:
      condition: service_healthy

services:
  proxy:
    <<: *confined
    image: nginx:1.28-alpine
    user: nginx
    entrypoint: [nginx, -p, /tmp, -c, /etc/fusefuda/nginx.conf, -e, stderr, -g, "daemon off;"]
    # The image's own signal waits for every player to leave.
    stop_signal: SIGTERM
    ports: ["${PORT:-8080}:8080"]
    volumes: ["./nginx:/etc/fusefuda:ro"]
    networks:
      front:
        ipv4_address: 172.29.77.10

  # The addresses are fixed because nginx looks names up only when it starts.
  node1:
    <<: *node
    networks:
      store:
      front:
        ipv4_address: 172.29.77.11

  node2:
    <<: *node
    networks:
      store:
      front:
        ipv4_address: 172.29.77.12

  redis:
    <<: *confined
    image: redis:7-alpine
    user: redis
    # No password: only the nodes are on its network, which has no way out or in.
    command: [redis-server, /etc/redis.conf, --dir, /data, --protected-mode, "no"]
    volumes: ["./redis.conf:/etc/redis.conf:ro", "journals:/data"]
    networks: [store]
    healthcheck:
      test: [CMD, redis-cli, -e, ping]
      interval: 2s
      start_period: 60s

networks:
  front:
    ipam:
      config:
        - subnet: 172.29.77.0/24
  store:
    internal: true

volumes:
  journals:
