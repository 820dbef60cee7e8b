# A cluster on one machine. docs/deploy.md says how to make the passwords.
name: mirgrid

x-mirgrid: &mirgrid
  build: { context: .., dockerfile: deploy/Dockerfile }
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-cluster: &cluster
  MIRGRID_REDIS: redis://:${REDIS_PASSWORD:?set it in deploy/.env}@redis:6379
  MIRGRID_STORE: s3://mirgrid
  AWS_ENDPOINT_URL: http://store:9000
  AWS_ACCESS_KEY_ID: mirgrid
  AWS_SECRET_ACCESS_KEY: ${STORE_PASSWORD:?set it in deploy/.env}

services:
  redis:
    image: redis:7.2-alpine
    user: redis
    restart: unless-stopped
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set it in deploy/.env}
    # The settings come on standard input, which keeps the password out of `ps`.
    command:
      - sh
      - -c
      - |
        exec redis-server - <<END
        requirepass $$REDISCLI_AUTH
        maxmemory-policy noeviction
        appendonly yes
        END
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s
    ports: ["${BIND:-127.0.0.1}:6379:6379"]
    volumes: ["redis:/data"]

  store:
    image: ${STORE_IMAGE:-chrislusf/seaweedfs:4.18}
    restart: unless-stopped
    environment:
      AWS_ACCESS_KEY_ID: mirgrid
      AWS_SECRET_ACCESS_KEY: ${STORE_PASSWORD:?set it in deploy/.env}
    # The image's own entry point would reserve gigabytes for an empty store.
    entrypoint: [weed]
    # Only S3 asks for the password, so the rest listens inside the container alone.
    command:
      - server
      - -dir=/data
      - -ip=127.0.0.1
      - -ip.bind=127.0.0.1
      - -master.telemetry=false
      - -master.peers=none
      - -master.volumeSizeLimitMB=1024
      - -volume.max=0
      - -s3
      - -s3.ip.bind=0.0.0.0
      - -s3.port=9000
      - -s3.port.iceberg=0
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:9000/healthz"]
      interval: 5s
      start_period: 30s
    ports: ["${BIND:-127.0.0.1}:9000:9000"]
    volumes: ["seaweedfs:/data"]

  worker:
    <<: *mirgrid
    command: [worker, --threads, "${WORKER_THREADS:-2}", --memory, "${WORKER_MEMORY:-4GB}"]
    environment: *cluster
    depends_on:
      redis: { condition: service_healthy }
      store: { condition: service_healthy }
    deploy:
      replicas: ${WORKERS:-2}

  dashboard:
    <<: *mirgrid
    command: [dashboard, --listen, "0.0.0.0:8080"]
    environment:
      <<: *cluster
      MIRGRID_DASHBOARD_PASSWORD: ${MIRGRID_DASHBOARD_PASSWORD:?set it in deploy/.env}
    # The first worker makes the bucket.
    depends_on: [worker]
    ports: ["127.0.0.1:8080:8080"]

volumes:
  redis:
  seaweedfs:
