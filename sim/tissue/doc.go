// Package tissue describes what lies under the skin: layer tables and their colours.
package tissue
