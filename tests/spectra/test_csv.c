#include "core/memory.h"
#include "spectra/fixture.h"

#define ROWS "0.2,1.5\n0.25,4\n0.4,0.5\n"
#define OMEGA_ROWS                                                                                 \
    "1.256637061436,0.238732414638\n1.570796326795,0.636619772368\n2.513274122872,0."              \
    "079577471546\n"

static const char *const spellings[] = {
    ROWS,
    "frequency,density\n" ROWS,
    "\xEF\xBB\xBF\"Frequency (Hz)\",\"S(f) [m^2/Hz]\"\r\n\"0.2\",\"1.5\"\r\n\r\n0.25, "
    "4\r\n0.4,5E-1,\r\n,\r\n",
    "Frequency and density at buoy 4\nMeasured in 2019\n\nf_hz,density_m2_per_hz\n" ROWS,
    "Design sea for the north berth\n# Hs 2.2\n0.2 1.5 # swell\n% more\n  0.25   4\n0.4 .5",
    "sep=;\nDENSITY;FREQ\n1,5;0,2\n4;0,25\n0,5;0,4\n",
    "0,2 1,5\n0,25 4\n0,4 0,5\n",
    "0,2\t1,5\r0,25\t4\r0,4\t0,5\r",
    "f,S\n\"0,2\",\"1,5\"\n\"0,25\",4\n\"0,4\",\"0,5\"\n",
    "# f (Hz)  S (m\u00B2/Hz)\n" ROWS,
    "freq,energy\nHz,m2/Hz\n" ROWS,
    "f (Hz),S (m2/Hz)\nHz,m2/Hz\n" ROWS,
    ",time,period,frequency,density\n0,2020-01-01 00:00,5,0.2,1.5\n1,x,4,0.25,4\n2,x,2.5,0.4,0.5\n",
    "period (s),density (m2/Hz)\n2.5,0.5\n4,4\n5,1.5\n",
    "omega,S\n" OMEGA_ROWS,
    "frequency,density\nrad/s,m2 s/rad\n" OMEGA_ROWS,
    "\u03C9 [rad/s],S(\u03C9)\n" OMEGA_ROWS,
};

TEST_LOOP(every_spelling_gives_the_same_table, 0, OB_COUNT(spellings))
{
    static const double frequency[] = {0.15, 0.2, 0.25, 0.4, 0.55}, density[] = {0, 1.5, 4, 0.5, 0};
    const ob_spectrum_table *table = fixture_read_text(spellings[_i]);
    ck_assert_int_eq(table->frequency_count, OB_COUNT(frequency));
    ck_assert_int_eq(table->direction_count, 0);
    for (int i = 0; i < OB_COUNT(frequency); i++) {
        ASSERT_NEAR(table->frequency[i], frequency[i], 1e-10);
        ASSERT_NEAR(table->density[i], density[i], 1e-10);
    }
}

static const char *const directional[] = {
    "direction,frequency,density\n100,0.2,0.1\n100,0.3,0.2\n80,0.3,0.2\n80,0.2,0.1\n",
    "0.2,0.1,80\n0.2,0.1,100\n0.3,0.2,80\n0.3,0.2,100\n",
    "f,theta "
    "(rad),S\n0.2,1.470796327,10\n0.2,1.670796327,10\n0.3,1.470796327,20\n0.3,1.670796327,20\n",
    "f,dir,S "
    "(m2/Hz/"
    "rad)\n0.2,80,5.729577951\n0.2,100,5.729577951\n0.3,80,11.459155903\n0.3,100,11.459155903\n",
    "frequency,density,direction,spread\n0.2,12,90,25\n0.3,0,,\n",
    "0.2,6,70\n0.3,6,110\n",
};

TEST_LOOP(directions_come_as_a_grid_or_as_means, 0, OB_COUNT(directional))
{
    const ob_spectrum_table *table = fixture_read_text(directional[_i]);
    ASSERT_NEAR(table_variance(table), 1.2, 1e-8);
    ASSERT_HEADING(table, 90, 1e-6);
}

TEST(what_is_assumed_or_left_out_is_said)
{
    const ob_spectrum_table *table = fixture_read_text("f,S,dir,note\n0.2,1,45,a\n0.3,-1,45,b\n");
    ASSERT_NEAR(table_variance(table), 0.1, 1e-12);
    ASSERT_NEAR(table_harmonic(table, 1).length, 1 - pow(M_PI / 6, 2) / 2, 1e-4);
    ASSERT_HAS(fixture_warnings(), "the spread is 30 degrees");
    ASSERT_HAS(fixture_warnings(), "'note' is not used");
    ASSERT_HAS(fixture_warnings(), "negative densities count as zero");
}

static const refusal refusals[] = {
    {"f,S\n0,2,1,5\n0,3,2,5\n", "in.txt:2: the row has 4 cells for 2 columns: decimal commas"},
    {"0,2,1,5\n0,3,2,5\n", "decimal commas"},
    {"0,2,1\n0,3,2\n", "decimal commas"},
    {"f;S\n0.2;1,250\n0.3;2\n", "in.txt:2: '1,250' mixes"},
    {"5,1.5\n10,4\n", "may not be frequency in Hz"},
    {"k,amplitude\n" ROWS, "'k,amplitude', does not name"},
    {"# omega amplitude\n" ROWS, "does not name"},
    {"All in rad/s\nfrequency,density\n" ROWS, "speaks of rad/s"},
    {"# units: cm2/Hz\n# basin 2\nfrequency,density\n" ROWS, "speaks of cm2:"},
    {"# S in ft^2 s\n" ROWS, "speaks of ft^2:"},
    {"f,S\n0.1,1\n0.2,999.00\n0.3,1\n", "in.txt:3: a density of 999 marks a gap"},
    {"period,density\n5,1\n10,2\n", "must state its unit"},
    {"period,density (m2/Hz)\n0,1\n10,2\n", "in.txt:2: a frequency must be"},
    {"frequency (kHz),density\n" ROWS, "'frequency (kHz)' has an unknown name or unit"},
    {"f,S [cm2/Hz]\n" ROWS, "'S [cm2/Hz]' has an unknown"},
    {"f,S,direction_to\n0.2,1,90\n0.3,1,90\n", "'direction_to' has an unknown"},
    {"f,S,density\n0.2,1,2\n0.3,1,2\n", "name the same thing"},
    {"f,S (m2/Hz/deg)\n" ROWS, "needs a column named direction"},
    {"f,S\n", "no rows"},
    {"f,S\n0.2,1\n", "from 2 to 16384 frequencies"},
    {"f,S\n#DIV/0!,1\n" ROWS, "in.txt:2: the frequency must be a finite number, not '#DIV/0!'"},
    {"#N/A,1\n" ROWS, "'#N/A,1'"},
    {"0.1,abc\n" ROWS, "in.txt:1: the density must be a finite number, not 'abc'"},
    {ROWS "0.5,nan\n", "in.txt:4: the density must be a finite"},
    {ROWS "0.5,0x10\n", "not '0x10'"},
    {ROWS "0.5,", "in.txt:4: the density is missing"},
    {ROWS "0.3,1\n", "in.txt:4: the frequencies must be in order"},
    {ROWS "0.4,1\n", "in.txt:4: the frequencies must be in order"},
    {".1,1.0e-02\n.2,1.0e-02\n.3,1.0e-02\n.4,1.0e-02\n.5,1.0e-02\n.6,1.0e-0", "cut short"},
    {"f,dir,S\n0.2,80,1\n0.2,90,1\n0.3,80,1\n", "in.txt:4: frequencies repeat"},
    {"f,dir,S (m2/Hz)\n0.2,80,1\n0.2,90,1\n0.3,80,1\n0.3,90,1\n", "per direction too"},
};

TEST_LOOP(bad_files_are_refused_with_the_cause, 0, OB_COUNT(refusals))
{
    fixture_refuses_text(refusals[_i]);
}

void test_register(TCase *tests)
{
    fixture_register(tests);
}
