# MariaDB, realmd and mangosd. Put the passwords in a file .env first: see docs/installing.md.
name: castellan

x-daemon: &daemon
  build: .
  restart: unless-stopped
  user: "10001:10001"
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 2m # to save everyone
  depends_on:
    db:
      condition: service_healthy

x-probe: &probe
  interval: 15s
  timeout: 10s
  retries: 4
  start_period: 5m

services:
  db:
    image: mariadb:10.11
    restart: unless-stopped
    user: mysql
    stop_grace_period: 2m
    environment:
      MARIADB_RANDOM_ROOT_PASSWORD: "1"
      MARIADB_USER: castellan
      MARIADB_PASSWORD: ${DB_PASSWORD:?choose one, and put it in .env}
      MARIADB_DATABASE: realmd
    volumes:
      - db:/var/lib/mysql
      - ./scripts/deploy/databases.sql:/docker-entrypoint-initdb.d/databases.sql:ro
    healthcheck:
      <<: *probe
      test: [CMD, healthcheck.sh, --connect, --innodb_initialized]

  realmd:
    <<: *daemon
    command: [realmd]
    environment:
      CASTELLAN_LOGINDATABASE_INFO: db;3306;castellan;${DB_PASSWORD};realmd
    ports:
      - "3724:3724"
    volumes:
      - realmd:/data
    healthcheck:
      <<: *probe
      test: [CMD, castellan, health, realmd]

  mangosd:
    <<: *daemon
    command: [mangosd]
    environment:
      CASTELLAN_LOGINDATABASE_INFO: db;3306;castellan;${DB_PASSWORD};realmd
      CASTELLAN_WORLDDATABASE_INFO: db;3306;castellan;${DB_PASSWORD};mangos
      CASTELLAN_CHARACTERDATABASE_INFO: db;3306;castellan;${DB_PASSWORD};characters
      CASTELLAN_LOGSDATABASE_INFO: db;3306;castellan;${DB_PASSWORD};logs
      CASTELLAN_ADMIN_PASSWORD: ${ADMIN_PASSWORD:?choose one, and put it in .env}
      CASTELLAN_REALM_NAME: ${REALM_NAME:-}
      CASTELLAN_REALM_ADDRESS: ${REALM_ADDRESS:-}
      CASTELLAN_DATADIR: ${GAME_DATA:+/gamedata}
      CASTELLAN_CONSOLE_ENABLE: "0"
      # These are the container's own addresses. Under ports, the host opens them on its loopback only.
      CASTELLAN_RA_IP: 0.0.0.0
      CASTELLAN_SOAP_IP: 0.0.0.0
      CASTELLAN_REST_IP: 0.0.0.0
    ports:
      - "8085:8085"
      - "127.0.0.1:3443:3443"
      - "127.0.0.1:7878:7878"
      - "127.0.0.1:7880:7880"
    volumes:
      - mangosd:/data
      - ${GAME_DATA:-no-game-data}:/gamedata:ro
    healthcheck:
      <<: *probe
      test: [CMD, castellan, health, mangosd]

volumes:
  db:
  realmd:
  mangosd:
  no-game-data:
