package clustertest

import (
	"fmt"
	"os"
	"os/exec"
)

// StartSeaweedFS starts the store of deploy/compose.yaml on loopback. It cannot
// be started again once it is stopped. The server is nil if weed is not installed.
func StartSeaweedFS(dir string) (*S3, error) {
	if !installed("weed") {
		return nil, nil
	}
	args := []string{
		"server", "-dir=" + dir, "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false", "-master.peers=none",
		"-master.volumeSizeLimitMB=1024", "-volume.max=0", "-s3", "-s3.port.iceberg=0",
	}
	s := new(S3)
	for _, flag := range []string{"master.port", "master.port.grpc", "volume.port", "volume.port.grpc", "filer.port", "filer.port.grpc", "s3.port.grpc", "s3.port"} {
		port, err := FreePort()
		if err != nil {
			return nil, err
		}
		args, s.address = append(args, fmt.Sprintf("-%s=%d", flag, port)), loopback(port)
	}
	cmd := exec.Command("weed", args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), s.Env()...)
	var err error
	if s.process, err = StartProcess(cmd); err != nil {
		return nil, err
	}
	return s, s.process.until("ready", func() bool { return answers(s.address, "/healthz") })
}
