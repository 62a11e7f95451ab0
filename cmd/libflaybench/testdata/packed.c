/* Reads a preset with its parent and image from memory, as a game with a pack file does. */
#include "expect.h"

static const char parent[] = "{\"format\": 2, \"extends\": \"human\", \"textures\": {\"fat\": {\"color\": \"fat.png\", \"size_mm\": 9}}}";
static const unsigned char orange[] = { /* a PNG of 2 x 1 pixels */
    0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a, 0x00, 0x00, 0x00, 0x0d, 0x49, 0x48, 0x44, 0x52, 0x00, 0x00,
    0x00, 0x02, 0x00, 0x00, 0x00, 0x01, 0x08, 0x02, 0x00, 0x00, 0x00, 0x7b, 0x40, 0xe8, 0xdd, 0x00, 0x00, 0x00,
    0x0d, 0x49, 0x44, 0x41, 0x54, 0x78, 0x9c, 0x63, 0xf8, 0xdf, 0xc0, 0x00, 0x44, 0x00, 0x0c, 0x7e, 0x02, 0xff,
    0x2f, 0x24, 0xe4, 0x92, 0x00, 0x00, 0x00, 0x00, 0x49, 0x45, 0x4e, 0x44, 0xae, 0x42, 0x60, 0x82,
};

// cppcheck-suppress constParameter ; flay_read_file fixes the signature
static bool read_packed(void *user, const char *path, const void **data, size_t *size) {
    EXPECT(user == (void *)1);
    if (strcmp(path, "res://base/parent.json") == 0) *data = parent, *size = strlen(parent);
    if (strcmp(path, "res://base/fat.png") == 0) *data = orange, *size = sizeof orange;
    return *data != NULL;
}

static flay_status parse(const char *json, flay_read_file read, flay_preset *preset) {
    return flay_preset_parse_with("res://orcs/chief.json", json, strlen(json), read, (void *)1, preset);
}

int main(void) {
    flay_preset preset;
    FAILS(parse("{\"format\": 2, \"extends\": \"gone.json\"}", read_packed, &preset), FLAY_BAD_DATA, "res://orcs/gone.json");
    FAILS(parse("{\"format\": 1}", NULL, &preset), FLAY_BAD_ARGUMENT, "is NULL");
    OK(parse("{\"format\": 2, \"extends\": \"../base/parent.json\"}", read_packed, &preset));

    double size_mm;
    int32_t width, height;
    unsigned char pixels[8];
    size_t count;
    OK(flay_preset_get(preset, "textures.fat.size_mm", &size_mm, 1, &count));
    OK(flay_preset_image(preset, "textures.fat.color", &width, &height, pixels, sizeof pixels, &count));
    EXPECT(size_mm == 9 && width == 2 && height == 1 && count == 8 && memcmp(pixels + 4, "\xff\x80\x00\xff", 4) == 0);
    OK(flay_preset_image(preset, "textures.fat.normal", &width, &height, NULL, 0, &count));
    EXPECT(width == 0 && count == 0);
    FAILS(flay_preset_image(preset, "textures.fat.colour", &width, &height, NULL, 0, &count), FLAY_BAD_ARGUMENT, "textures.fat.color");
    return failures != 0;
}
