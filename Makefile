VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
LDFLAGS = -s -w -X main.version=$(VERSION)

export CGO_ENABLED = 0
export GOFLAGS = -trimpath

.PHONY: build demo test calibrate bench dist generate

build:
	go build -ldflags '$(LDFLAGS)' -o bin/mirgrid ./cmd/mirgrid

demo: build
	bin/mirgrid demo

test:
	go test ./...

calibrate:
	go test -tags calibrate -run Calibrate -timeout 0 -count 1 -v ./jobs/analysis/$(or $(ONLY),...)

bench: build
	go run ./cmd/bench $(ONLY)

dist:
	deploy/dist.sh '$(VERSION)' '$(LDFLAGS)'

generate:
	go generate ./...
