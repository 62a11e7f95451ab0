package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"os"
)

func packTar(folder string) ([]byte, error) {
	var packed bytes.Buffer
	compressor := gzip.NewWriter(&packed)
	archive := tar.NewWriter(compressor)
	err := errors.Join(archive.AddFS(os.DirFS(folder)), archive.Close(), compressor.Close())
	return packed.Bytes(), err
}

func packZip(folder string) ([]byte, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	err := errors.Join(archive.AddFS(os.DirFS(folder)), archive.Close())
	return packed.Bytes(), err
}
