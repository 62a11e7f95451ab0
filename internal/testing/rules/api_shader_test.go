package rules

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"
)

var (
	shaderComment = regexp.MustCompile(`(?s)/\*.*?\*/|//[^\n]*`)
	// A definition starts and ends in the first column.
	shaderDefinition = regexp.MustCompile(`(?ms)^(\w[^{};#]*)\{(.*?)^\}`)
	shaderToken      = regexp.MustCompile(`[\w.]+|\S`)
)

// shaderAPI gives each function and struct with a hash of its body, less comments and spacing.
func shaderAPI(file, source string) (lines []string) {
	for _, definition := range shaderDefinition.FindAllStringSubmatch(shaderComment.ReplaceAllString(source, ""), -1) {
		head := strings.Join(strings.Fields(definition[1]), " ")
		body := sha256.Sum256([]byte(strings.Join(shaderToken.FindAllString(definition[2], -1), " ")))
		lines = append(lines, fmt.Sprintf("%s: %s { %x }", file, head, body[:6]))
	}
	return lines
}
