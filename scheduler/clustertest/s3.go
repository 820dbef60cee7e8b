package clustertest

import (
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/johannesboyne/gofakes3"
	"github.com/johannesboyne/gofakes3/backend/s3mem"
)

// The keys of every S3 server here, so that one process can use several.
const (
	AccessKey = "clustertest"
	SecretKey = "clustertest-secret"
)

// S3 is an S3 server on loopback.
type S3 struct {
	address, dir string

	process *Process
	standIn http.Handler
	server  *http.Server
}

// StartS3 starts a server with no buckets.
func StartS3(dir string) (*S3, error) {
	port, err := FreePort()
	if err != nil {
		return nil, err
	}
	if dir, err = os.MkdirTemp(dir, "s3"); err != nil {
		return nil, err
	}
	s := &S3{address: loopback(port), dir: dir}
	if !installed("minio") {
		s.standIn = gofakes3.New(s3mem.New()).Server()
	}
	return s, s.Start()
}

// Real reports whether it is a real server.
func (s *S3) Real() bool { return s.standIn == nil }

// Env returns the variables that lead to the server.
func (s *S3) Env() []string {
	return []string{
		"AWS_ENDPOINT_URL=http://" + s.address, "AWS_REGION=us-east-1",
		"AWS_ACCESS_KEY_ID=" + AccessKey, "AWS_SECRET_ACCESS_KEY=" + SecretKey, "AWS_SESSION_TOKEN=",
		// None of the user's own settings may lead elsewhere.
		"AWS_ENDPOINT_URL_S3=", "AWS_IGNORE_CONFIGURED_ENDPOINT_URLS=false", "AWS_PROFILE=", "AWS_DEFAULT_PROFILE=",
		"AWS_CONFIG_FILE=" + os.DevNull, "AWS_SHARED_CREDENTIALS_FILE=" + os.DevNull, "MIRGRID_S3_INSTANCE_CREDENTIALS=",
	}
}

// Start starts a stopped server again, with the objects that it had.
func (s *S3) Start() (err error) {
	if !s.Real() {
		listener, err := net.Listen("tcp", s.address)
		if err != nil {
			return err
		}
		server := &http.Server{Handler: s.standIn, ReadHeaderTimeout: time.Minute}
		s.server = server
		go func() { _ = server.Serve(listener) }()
		return nil
	}
	cmd := exec.Command("minio", "server", "--quiet", "--certs-dir", filepath.Join(s.dir, "certs"), "--address", s.address, filepath.Join(s.dir, "data"))
	cmd.Env = append(os.Environ(), "MINIO_UPDATE=off", "MINIO_BROWSER=off", "MINIO_CALLHOME_ENABLE=off",
		"MINIO_ROOT_USER="+AccessKey, "MINIO_ROOT_PASSWORD="+SecretKey)
	if s.process, err = StartProcess(cmd); err != nil {
		return err
	}
	return s.process.until("ready", func() bool { return answers(s.address, "/minio/health/cluster") })
}

func answers(address, path string) bool {
	response, err := http.Get("http://" + address + path)
	return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
}

// Stop kills the server.
func (s *S3) Stop() {
	if s.Real() {
		s.process.Kill()
	} else {
		_ = s.server.Close()
	}
}

// CPU returns the CPU time of a real server that has stopped.
func (s *S3) CPU() time.Duration { return s.process.CPU() }
