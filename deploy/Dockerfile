# From the repository's root:
#   docker build -f deploy/Dockerfile -t mirgrid .
FROM --platform=$BUILDPLATFORM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETOS TARGETARCH VERSION=dev
RUN CGO_ENABLED=0 GOOS="$TARGETOS" GOARCH="$TARGETARCH" \
    go build -trimpath -ldflags "-s -w -X main.version=$VERSION" -o /mirgrid ./cmd/mirgrid

# No shell; it holds the root certificates that S3 and Redis over TLS need.
FROM gcr.io/distroless/static-debian13:nonroot
COPY --from=build /mirgrid /usr/local/bin/mirgrid
COPY LICENSE /usr/share/doc/mirgrid/
USER 65532:65532
ENTRYPOINT ["/usr/local/bin/mirgrid"]
CMD ["worker"]
