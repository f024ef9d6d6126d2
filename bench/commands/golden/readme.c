/* The folder's own account of its layout and conventions. */
#include "commands/golden/sea.h"
#include "core/number.h"
#include "io/atomic_file.h"

static void describe_sea(const ob_scenario *scenario, FILE *stream)
{
    const ob_sea_params *params = &scenario->sea;
    fprintf(stream,
            "# Test vectors from ocean-bench " OB_VERSION "\n\n"
            "N = %d, g = %s m/s^2, choppiness = %s, depth = %s.\n\n",
            params->n, ob_number_format(params->gravity).text,
            ob_number_format(params->choppiness).text,
            isinf(params->depth) ? "deep" : ob_number_format(params->depth).text);
    fputs("omega^2 = (g |k| + sigma |k|^3) tanh(|k| depth), with sigma = ", stream);
    fprintf(stream, "%s/1025 m^3/s^2.", ob_number_format(params->surface_tension).text);
    if (params->loop_period > 0)
        fprintf(stream, " omega is rounded to a multiple of 2 pi/(%s s).",
                ob_number_format(params->loop_period).text);
    fputs("\n\n", stream);
    for (int i = 0; i < params->cascades; i++)
        fprintf(stream, "- `cascade%d`: a tile of L = %s m\n", i,
                ob_number_format(params->tiles[i]).text);
    for (int i = 0; i < scenario->time.count; i++)
        fprintf(stream, "- `%s`: exactly %s s\n", golden_frame_name_of(&scenario->time, i).text,
                ob_number_format(ob_times_seconds(&scenario->time, i)).text);
    fputs("\n`" GOLDEN_DUMP_NAME "` holds h0, the fields in float64 and the whole scenario, always "
          "in ocean-bench's own conventions.\n",
          stream);
}

static void list_channels(const ob_conventions *port, const golden_field_texture *texture,
                          FILE *stream)
{
    for (int c = 0; c < texture->count; c++)
        fprintf(stream, "%s%s", c ? "," : "", ob_conventions_field_name(port, texture->fields[c]));
}

static void describe_textures(const ob_conventions *port, FILE *stream)
{
    fputs("\n## Textures\n\n"
          "Each is float32 of shape (row, column, channel). `.f32` is little-endian, with no "
          "header or padding. `.exr` has row 0 as its first scanline, and the channels as R, G, B, "
          "A.\n\n"
          "| File | Channels |\n|---|---|\n"
          "| `cascadeC/noise` | xi: re, im; only where h0 = xi sqrt(V)/2 |\n"
          "| `cascadeC/h0` | h0(k): re, im; conj h0(-k): re, im. Load this in the port |\n"
          "| `cascadeC/tT/evolved` | H(k, t): re, im |\n"
          "| `cascadeC/tT/rows` | `evolved` after the inverse DFT of each row: re, im |\n"
          "| `cascadeC/tT/columns` | and then of each column: re, im |\n",
          stream);
    for (int i = 0; i < GOLDEN_FIELD_TEXTURES; i++) {
        const golden_field_texture texture = golden_field_texture_of(port, i);
        fprintf(stream, "| `cascadeC/tT/%s` | ", texture.name);
        list_channels(port, &texture, stream);
        fputs(" |\n", stream);
    }
}

static void describe_conventions(const ob_conventions *port, FILE *stream)
{
    const char *across = port->up == OB_UP_Y ? "z" : "y";
    const bool is_plus = port->time_sign == OB_TIME_PLUS;
    fprintf(stream,
            "\n## Conventions\n\n"
            "- `--up %s`: x is east and %s north. Column i and row j lie at (x, %s) = (i, j) L/N.\n"
            "- `--time-sign %s`: H = h0(k) exp(%ci omega t) + conj h0(-k) exp(%ci omega t).\n"
            "- `--scale %s`: the factor on H, and so on all that follows from it.\n",
            ob_up_names[port->up], across, across, ob_time_sign_names[port->time_sign],
            is_plus ? '+' : '-', is_plus ? '-' : '+', ob_number_format(port->scale).text);
    if (port->dc == OB_DC_CENTRE)
        fputs("- `--dc centre`: index j is mode j - N/2, so the height is `columns` times "
              "(-1)^(i+j).\n",
              stream);
    else
        fputs("- `--dc corner`: index j is mode j, or j - N from N/2 on, so the height is "
              "`columns`.\n",
              stream);
    if (port->flip_y)
        fputs("- `--flip-y`: row j of every texture is stored as row N - 1 - j.\n", stream);
    if (port->transpose)
        fputs("- `--transpose`: every texture after h0 is stored as [x][y], before any flip.\n",
              stream);
    if (port->no_coth)
        fputs("- `--no-coth`: the coth below is left out.\n", stream);
    fputs("- k is 2 pi/L times the mode. The transform is the plain sum with exp(+i k.x), without "
          "1/N.\n"
          "- A slope's spectrum is i k H. The displacement's is +i choppiness coth(|k| depth) "
          "(k/|k|) H.\n",
          stream);
}

static void describe_use(const golden_sea *sea, FILE *stream)
{
    const golden_field_texture first = golden_field_texture_of(sea->port, 0);
    fputs("\n## Cases\n\n"
          "Each is a folder like this one, on the first tile, with a few modes in h0.\n\n"
          "| Folder | Modes | Shows |\n|---|---|---|\n"
          "| `cases/mode` | (3, 1) | axes, signs and scale |\n"
          "| `cases/dc` | (3, 1), (0, 0) | an unguarded k = 0 |\n"
          "| `cases/nyquist` | (3, 1), (-N/2, 2), (0, -N/2) | leaks between packed fields; each "
          "field here is the real part of its own transform |\n"
          "\n## Checking a port\n\n"
          "    ocean-bench check PORT.npy --golden THIS_FOLDER --channels ",
          stream);
    list_channels(sea->port, &first, stream);
    fprintf(stream, " --time %s\n",
            golden_frame_name_of(&sea->scenario->time, sea->scenario->time.count - 1).text + 1);
}

ob_status golden_write_readme(const golden_sea *sea, ob_error *error)
{
    ob_path staged;
    ob_atomic_file *file = NULL;
    OB_TRY(ob_staged_folder_add(sea->folder, "README.md", &staged, error));
    OB_TRY(ob_atomic_file_begin(staged.text, &file, error));
    FILE *stream = ob_atomic_file_stream(file);
    describe_sea(sea->scenario, stream);
    describe_textures(sea->port, stream);
    describe_conventions(sea->port, stream);
    describe_use(sea, stream);
    return ob_atomic_file_commit(&file, error);
}
