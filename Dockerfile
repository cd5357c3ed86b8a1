# An image with castellan, realmd and mangosd, and no shell. docs/installing.md says how to run it.
FROM golang:1.26 AS build
ENV CGO_ENABLED=0 GOTOOLCHAIN=auto
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=dev
RUN mkdir -p /image/usr/local/bin /image/etc/ssl/certs /owned/data /owned/tmp \
 && go build -trimpath -ldflags "-s -w -X github.com/castellan-server/castellan/cmd/internal/app.release=${VERSION}" \
      -o /image/usr/local/bin/ ./cmd/castellan ./cmd/realmd ./cmd/mangosd \
 && cp /etc/ssl/certs/ca-certificates.crt /image/etc/ssl/certs/ \
 && echo 'castellan:x:10001:10001::/data:/nonexistent' >/image/etc/passwd

FROM scratch
COPY --from=build /image/ /
COPY --from=build --chown=10001:10001 /owned/ /
ENV PATH=/usr/local/bin
USER 10001:10001
# So that the default of --data, ./data, is the volume.
WORKDIR /
VOLUME /data
EXPOSE 3724 8085
HEALTHCHECK --interval=15s --timeout=10s --start-period=5m CMD ["castellan", "health"]
CMD ["castellan"]
