/* .Comp and CSV lists of waves, as people save them. */
#include "core/memory.h"
#include "io/components_file.h"
#include "io/text/file.h"
#include "spectra/fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static ob_error error;

void test_register(TCase *tests)
{
    fixture_register(tests);
}

#define ROWS "0.5,3,30,-45\n1.25,1,-90,120\n"

static const struct {
    const char *name, *text;
} same_waves[] = {
    {"a.Comp", "Wave components in OpenFAST format.\n" ROWS},
    {"a.Comp", ROWS},
    {"a.Comp.gz", "2 waves\n" ROWS},
    {"a.comp", "\xEF\xBB\xBFStorm, Hs 12 m\r\n5D-1\t3\t30\t315\r\n1.25\t1\t270\t120\r\n\r\n"},
    {"a.dat", "Wave Frequency (rad/s)  Wave Height (m)  Wave Direction (deg)  Wave Phase (deg)\n"
              "  0.50  3.0   30.0  -45.0\n  1.25  1.0  -90.0  120.0\n"},
    {"a.Comp", "Frequency Height Direction Phase\n(rad/s) (m) (deg) (deg)\n" ROWS},
    {"a.Comp", "Frequency,Height,Direction,Phase\n" ROWS},
    {"a.csv", "Wave components in OpenFAST format.;;;\n0,5;3;30;-45\n1,25;1;-90;120\n"},
    {"a.csv", "# omega height heading phase\n# from the basin\n" ROWS},
    {"a.csv",
     "Run 7\nPhases, cut at 1 Hz\n\nomega,WaveHeight,heading,phase\n---,---,---,---\n" ROWS},
    {"a.csv", ",phase_deg,From,amplitude (m),omega [rad/s]\n0,-45,240,1.5,0.5\n1,120,0,.5,1.25\n"},
    {"a.csv", "frequency_hz,amp,heading,phase_rad\n0.0795774715459477,1.5,30,-0.785398163397448\n"
              "0.198943678864869,0.5,-90,2.094395102393195\n"},
    {"a.csv", "period;height;heading;phase\ns;m;deg;deg\n12,56637061435917;3;30;-45\n"
              "5,026548245743669;1;-90;120\n"},
};

TEST_LOOP(every_way_of_saving_gives_the_same_waves, 0, OB_COUNT(same_waves))
{
    const ob_listed_wave expected[] = {{0.5, 1.5, M_PI / 6, M_PI / 4},
                                       {1.25, 0.5, -M_PI / 2, -2 * M_PI / 3}};
    ob_wave_list list;
    fixture_write(same_waves[_i].name, same_waves[_i].text);
    ASSERT_OK(ob_components_file_read(same_waves[_i].name, &list, &error));
    ck_assert_uint_eq(list.count, 2);
    for (int i = 0; i < 2; i++) {
        ASSERT_NEAR(list.items[i].omega, expected[i].omega, 1e-13);
        ASSERT_NEAR(list.items[i].amplitude, expected[i].amplitude, 0);
        ASSERT_NEAR(remainder(list.items[i].heading - expected[i].heading, 2 * M_PI), 0, 1e-13);
        ASSERT_NEAR(remainder(list.items[i].phase - expected[i].phase, 2 * M_PI), 0, 1e-13);
    }
    ob_wave_list_free(&list);
}
END_TEST

static const struct {
    const char *name, *text, *cause;
} refused[] = {
    {"a.Comp", "title\n", "holds no waves"},
    {"a.Comp", "title\n0.5,3,30\n", "a.Comp:2: the row has 3 cells"},
    {"a.Comp", "title\n" ROWS "1.5,2,10", "a.Comp:4: phase is missing"},
    {"a.Comp", "0.5x,3,30,-45\n" ROWS, "a.Comp:1: omega must be a finite number"},
    {"a.Comp", "title\n0.5,NaN,30,0\n", "a.Comp:2: height must be a finite number"},
    {"a.Comp", "title\n0,3,30,0\n", "a.Comp:2: omega = 0 is out of range"},
    {"a.Comp", "title\n0.5,-3,30,0\n", "a.Comp:2: height = -3 is out of range"},
    {"a.Comp", "title\n0.5,3,30,1e300\n", "a.Comp:2: phase = 1e+300 is too large"},
    {"a.Comp", "source: SEAFileGenerator.exe\n" ROWS, "a.Comp:1: these are not the columns"},
    {"a.txt", "f (Hz)  a (m)  theta (deg)  phase (deg)\n" ROWS, "a.txt:1: these are not"},
    {"a.Comp", "T(s) H(m) Dir(deg) Phase(deg)\n" ROWS, "a.Comp:1: these are not"},
    {"a.Comp", "title\n(Hz) (m) (deg) (deg)\n" ROWS, "a.Comp:2: these are not"},
    {"a.Comp", "title\n****** 3 30 -45\n1.25 1 -90 120\n", "a.Comp:2: omega must be"},
    {"a.txt", "T H theta eps\n" ROWS, "a.txt:2: no header"},
    {"a.components.txt", "frequency,height,heading,phase\n" ROWS, "the column frequency may be"},
    {"a.csv", ROWS, "a.csv:1: no header"},
    {"a.csv", "f,a,theta,eps\n" ROWS, "a.csv:2: no header"},
    {"a.csv", "frequency,height,heading,phase\n" ROWS, "a.csv:1: the column frequency may be"},
    {"a.csv", "omega,height,direction,phase\n" ROWS, "a.csv:1: the column direction may mean"},
    {"a.csv", "omega,height,amplitude,phase\n" ROWS, "a.csv:1: a column is missing or given"},
    {"a.csv", "omega,height_ft,heading,phase\n" ROWS, "a.csv:1: 'ft' is no known unit"},
    {"a.csv", "omega,height,heading,phase\nrad/s,cm,deg,deg\n" ROWS, "'cm' is no known unit"},
    {"a.csv", "omega,height,heading,phase_rad\nrad/s,m,deg,deg\n" ROWS, "'rad' here and in 'deg'"},
    {"a.csv", "omega,height,heading,phase\nx,y,z,w\n" ROWS, "a.csv:2: omega must be"},
    {"a.csv", "omega,height,heading,phase\n0.5,3,30,2.1\n", "a.csv:1: every phase is within"},
    {"a.csv", "omega,height,heading,phase_rad\n0.5,3,0.52,2.1\n", "every heading is within"},
    {"a.csv", "kx,ky,amplitude,phase,omega\n1,0,1,0,3\n", "a.csv:1: a list with kx and ky"},
};

TEST_LOOP(a_doubtful_file_is_refused_with_its_line, 0, OB_COUNT(refused))
{
    ob_wave_list list;
    fixture_write(refused[_i].name, refused[_i].text);
    ck_assert_int_eq(ob_components_file_read(refused[_i].name, &list, &error), OB_BAD_INPUT);
    ASSERT_HAS(error.message, refused[_i].cause);
    ck_assert(list.count == 0 && !list.items);
}
END_TEST

TEST(one_direction_has_one_heading)
{
    ob_wave_list list;
    fixture_write("a.Comp", "1,1,180,0\n1,1,-180,0\n1,1,270,0\n1,1,-90,0\n");
    ASSERT_OK(ob_components_file_read("a.Comp", &list, &error));
    for (int i = 0; i < 4; i += 2)
        ASSERT_NEAR(list.items[i].heading, list.items[i + 1].heading, 0);
    ob_wave_list_free(&list);
}
END_TEST

TEST(too_many_waves_are_refused_before_any_is_read)
{
    FILE *file = fopen("many.Comp", "w");
    ck_assert(file);
    for (int i = 0; i <= OB_MAX_LISTED_WAVES; i++)
        fputs("0,1,0,0\n", file);
    fclose(file);
    ob_wave_list list;
    ck_assert_int_eq(ob_components_file_read("many.Comp", &list, &error), OB_BAD_INPUT);
    ASSERT_HAS(error.message, "1048577 waves, and the limit is 1048576");
}
END_TEST

static ob_component wave_at(int multiple, double period, double amplitude)
{
    return (ob_component){.kx = cos(multiple),
                          .ky = sin(multiple),
                          .amplitude = amplitude,
                          .phase = 0.7 * multiple,
                          .omega = 2 * M_PI * multiple / period};
}

static ob_status write_waves(const char *name, const ob_component *waves, size_t count,
                             double period)
{
    ob_atomic_file *file = NULL;
    OB_TRY(ob_components_file_write(name, waves, count, period, &file, &error));
    return ob_atomic_file_commit(&file, &error);
}

static void assert_file_has(const char *name, const char *part)
{
    char *text = NULL;
    ASSERT_OK(ob_text_file_read(name, &text, &error));
    ASSERT_HAS(text, part);
    free(text);
}

TEST_LOOP(what_is_written_reads_back, 0, 2)
{
    const char *name = _i ? "out.Comp" : "out.csv";
    const ob_component waves[] = {wave_at(30, 600, 1.0 / 3), wave_at(47, 600, 2),
                                  wave_at(48, 600, 0)};
    ob_wave_list list;
    ASSERT_OK(write_waves(name, waves, 3, 600));
    ASSERT_OK(ob_components_file_read(name, &list, &error));
    ck_assert_uint_eq(list.count, 2);
    for (int i = 0; i < 2; i++) {
        const ob_listed_wave *read = &list.items[i];
        ck_assert(read->omega == waves[i].omega && read->amplitude == waves[i].amplitude);
        ASSERT_NEAR(hypot(cos(read->heading) - waves[i].kx, sin(read->heading) - waves[i].ky), 0,
                    1e-14);
        ASSERT_NEAR(remainder(read->phase - waves[i].phase, 2 * M_PI), 0, 1e-14);
    }
    ob_wave_list_free(&list);
}
END_TEST

TEST(a_comp_states_the_period_that_its_waves_imply)
{
    const ob_component waves[] = {wave_at(48, 600, 1), wave_at(30, 600, 1), wave_at(47, 600, 1)};
    ASSERT_OK(write_waves("out.Comp", waves, 3, 37));
    assert_file_has("out.Comp", "WaveDT<=6.19 and WaveTMax=600\n");
    ASSERT_OK(write_waves("out.Comp", waves, 1, 0));
    assert_file_has("out.Comp", "WaveTMax=12.5\n");
    ASSERT_OK(write_waves("out.Comp", (ob_component[]){wave_at(1, 7.8125, 1)}, 1, 0));
    assert_file_has("out.Comp", "WaveTMax=7.8125");
}
END_TEST

TEST(a_comp_that_seastate_would_reject_is_not_written)
{
    const ob_component twins[] = {wave_at(30, 600, 1), wave_at(30, 600, 2)};
    const ob_component uneven[] = {wave_at(30, 600, 1), wave_at(47, 600, 1), wave_at(47, 613, 1)};
    ck_assert_int_eq(write_waves("out.Comp", twins, 2, 600), OB_BAD_INPUT);
    ck_assert_int_eq(write_waves("out.Comp", uneven, 3, 600), OB_BAD_INPUT);
    ASSERT_HAS(error.message, "write a .csv");
    const ob_component nearly[] = {wave_at(1, 12, 1), wave_at(2, 12.004, 1)};
    ck_assert_int_eq(write_waves("out.Comp", nearly, 2, 0), OB_BAD_INPUT);
    ck_assert_int_eq(write_waves("out.txt", twins, 1, 600), OB_BAD_INPUT);
    ck_assert(access("out.Comp", F_OK) != 0);
    ASSERT_OK(write_waves("out.csv", uneven, 3, 600));
}
END_TEST
